stepscope_sources(stepscope_core
    Decimal.cpp
    File.cpp
)
