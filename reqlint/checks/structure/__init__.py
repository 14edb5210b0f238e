"""Is the file whole, and does it have the parts that its format expects?"""
