stepscope_sources(stepscope_core
    ByteSource.cpp
    Decimal.cpp
    File.cpp
    Inflater.cpp
)
