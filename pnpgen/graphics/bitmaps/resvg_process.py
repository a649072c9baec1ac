"""A script that renders one SVG document: JSON on standard input, and a PNG file on standard output.

resvg holds Python's lock and cannot be interrupted, and a hostile drawing can crash it or keep it busy for
hours. In a process of its own it does none of that to pnpgen, and several can run at once.
"""

import faulthandler
import json
import sys


def main() -> None:
    job = json.loads(sys.stdin.buffer.read())
    faulthandler.dump_traceback_later(job["seconds"], exit=True)
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if not 0 <= soft <= job["memory"]:
            resource.setrlimit(resource.RLIMIT_AS, (job["memory"], hard))
    sys.path.append(job["library"])
    from resvg_py import svg_to_bytes

    sys.stdout.buffer.write(svg_to_bytes(**job["options"]))


if __name__ == "__main__":
    main()
