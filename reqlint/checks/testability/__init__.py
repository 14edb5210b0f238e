"""Can each statement be tested?"""
