stepscope_layer(
    USES base
    SOURCES
        Archive.cpp
        ArchiveInput.cpp
        ByteSource.cpp
        Compression.cpp
        Database.cpp
        DatabaseLogs.cpp
        Decimal.cpp
        Delimited.cpp
        Encoding.cpp
        File.cpp
        Inflater.cpp
        Json.cpp
        JsonObject.cpp
        JsonScanner.cpp
        MemoryLimit.cpp
        Npy.cpp
        OutputStream.cpp
        Pickle.cpp
        PickleParser.cpp
        PlainLines.cpp
        Process.cpp
        Spelling.cpp
        Spool.cpp
        StableHash.cpp
        TableReader.cpp
        TextReader.cpp
)
target_link_libraries(stepscope_io PRIVATE ZLIB::ZLIB LibArchive::LibArchive SQLite::SQLite3 simdjson::simdjson
    FastFloat::fast_float PkgConfig::XXHASH ICU::uc ICU::i18n)
if(STEPSCOPE_ISAL AND ISAL_FOUND)
    target_link_libraries(stepscope_io PRIVATE PkgConfig::ISAL)
    target_compile_definitions(stepscope_io PRIVATE STEPSCOPE_HAS_ISAL)
endif()

# Only some builds of xxHash choose their loop by the processor. Debian's static one has the header, but not the code.
include(CheckSymbolExists)
set(CMAKE_REQUIRED_LIBRARIES PkgConfig::XXHASH)
check_symbol_exists(XXH3_64bits_dispatch xxh_x86dispatch.h XXHASH_DISPATCHES)
if(XXHASH_DISPATCHES)
    target_compile_definitions(stepscope_io PRIVATE STEPSCOPE_XXHASH_DISPATCH)
endif()
