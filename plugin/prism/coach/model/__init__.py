"""The coach's trained model. It runs locally, on one thread, and gives the same opinion of the same input every time.

NumPy and ONNX Runtime are imported only by `runtime.load`.
"""
