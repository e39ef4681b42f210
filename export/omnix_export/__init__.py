"""`omnix-export`: the DiT as ONNX graphs and TensorRT engines."""
