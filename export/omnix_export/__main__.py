import sys

from omnix_export.cli import main

sys.exit(main())
