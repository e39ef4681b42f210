"""The network and its files: the DiT, its adapters, the VAE and the text encoders."""
