"""The line protocol through the Python package, by way of Python's own values: lines.py PATH OPTIONS"""

import json
import sys

import storyhelm

session = storyhelm.Session(sys.argv[1], **json.loads(sys.argv[2]))
for line in sys.stdin:
    print(json.dumps(session.request(json.loads(line))))
