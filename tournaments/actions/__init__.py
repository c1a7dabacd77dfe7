"""Every write. A public action is one function, one transaction and one line of history.

Functions that take an `Act` are steps of an action, and are never called from outside this package.
"""
