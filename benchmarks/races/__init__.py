"""Sends writes that compete to a real server at the same moment, and checks what is stored."""
