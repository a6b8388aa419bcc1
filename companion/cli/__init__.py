"""The `dos-companion` command. Its commands and flags are public; these modules are not.

Commands import what is slow (OpenCV, Streamlit, PyTorch) only when they run, so that `judge` starts at once.
"""
