"""Does everything lead to a criterion?"""
