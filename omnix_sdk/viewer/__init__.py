"""A page on this machine that shows a panorama or a scene: `omnix view`."""

from omnix_sdk.viewer.server import Server
from omnix_sdk.viewer.session import Session

__all__ = ["Server", "Session"]
