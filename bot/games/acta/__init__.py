"""A Call to Arms: Star Fleet, with Convoy Attack!"""
