#!/usr/bin/env python
from sevenmarks.__main__ import main

if __name__ == "__main__":
    main()
