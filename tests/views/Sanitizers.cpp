// Qt is not instrumented, so ThreadSanitizer sees its allocations and none of the locks that order them.

#ifdef __SANITIZE_THREAD__

/// Leaves out the calls that Qt's own code makes to the C library. Each access in Stepscope's code is still checked,
/// which TestPlantedRace shows.
extern "C" [[gnu::visibility("default")]] const char*
__tsan_default_suppressions() // NOLINT(bugprone-reserved-identifier)
{
    return "called_from_lib:libQt6Core.so\n";
}

#endif
