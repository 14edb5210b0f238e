"""Does each statement say what it means, and no more?"""
