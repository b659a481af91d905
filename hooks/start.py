# Runs client.py from bytecode that is kept in Prism's state folder. Compiling it would be a tenth of the hook's time.
import posix
import sys

posix.umask(0o077)
sys.pycache_prefix = sys.argv[3] + "/compiled"
sys.dont_write_bytecode = not posix.access(sys.argv[3], posix.W_OK)
sys.path.insert(0, __file__.rpartition("/")[0])
import client  # noqa: E402, F401
