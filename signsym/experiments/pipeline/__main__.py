"""What `sh run` starts: one stage, or with --refresh the renewal of the fingerprints."""

import sys

from signsym.runtime.startup import keep_to_avx2, share_compiled_code, start


def main(name: str) -> None:
    # The libraries choose their instructions as they load, so they are imported only now.
    from signsym.base import InputError
    from signsym.experiments.pipeline.running import refresh, run

    try:
        if name == "--refresh":
            refresh()
        else:
            run(name)
    except InputError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    start()
    keep_to_avx2()
    share_compiled_code()
    try:
        main(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit("interrupted: the next run resumes here")
