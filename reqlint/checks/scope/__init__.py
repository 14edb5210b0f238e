"""Is it clear what is in and what is out?"""
