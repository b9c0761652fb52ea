"""The rules of Carousel Rummy. Standard library only: no I/O, no clock and no randomness."""
