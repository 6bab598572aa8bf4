import sys

from swath.cli import main

sys.exit(main())
