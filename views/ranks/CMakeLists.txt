set(unity_group views_ranks)
stepscope_sources(stepscope_views
    RankPictures.cpp
    RanksCard.cpp
    RanksPage.cpp
    StageChart.cpp
)
