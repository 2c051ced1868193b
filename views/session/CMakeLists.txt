set(unity_group views_shared)
stepscope_sources(stepscope_views
    Annotations.cpp
    HardwareFile.cpp
    Navigator.cpp
    Overlays.cpp
    Page.cpp
    ProfileOpener.cpp
    RankChoice.cpp
    RankLoader.cpp
    Selection.cpp
    Session.cpp
    Settings.cpp
    StepText.cpp
    TermsDialog.cpp
)
