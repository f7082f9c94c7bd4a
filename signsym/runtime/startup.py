"""How the project's own processes begin: commands, stages and workers. Never a user's program."""

import atexit
import gc
import os
import signal

AVX2 = {
    "OPENBLAS_CORETYPE": "Haswell",
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx2,+fma,+bmi,+bmi2,+popcnt",
}
NO_AVX512 = {  # OpenCV complains of these on a processor that has none
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512_ICL AVX512_SPR",
    "OPENCV_CPU_DISABLE": "AVX512-SKX",
    "OPENCV_IPP": "avx2",
}


def start() -> None:
    """Spare the collector from searching the libraries' objects as they load, and again at exit.

    That took a fifth of a short command's time. Young garbage is still collected at once.
    """
    gc.set_threshold(*gc.get_threshold()[:2], 200)
    atexit.register(gc.freeze)


def keep_to_avx2() -> None:
    """Have every x86 processor since 2013 run the same instructions, unless the user chose others.

    Sums are then rounded alike. One other last bit would grow another forest or vocabulary.
    It must be called before NumPy, OpenCV and numba are imported.
    """
    from llvmlite.binding import get_host_cpu_features

    features = get_host_cpu_features()
    if features.get("avx2"):
        for name, value in (AVX2 | (NO_AVX512 if features.get("avx512bw") else {})).items():
            os.environ.setdefault(name, value)


def share_compiled_code() -> None:
    """Among all copies of this code. It must be called before numba is imported."""
    locators = "signsym.runtime.compiled.ByContent", "InTreeCacheLocator", "UserWideCacheLocator"
    os.environ.setdefault("NUMBA_CACHE_LOCATOR_CLASSES", ",".join(locators))


def start_worker() -> None:
    start()
    # Ctrl-C reaches the workers too. It is left to their parent, which stops them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
