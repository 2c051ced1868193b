#include "core/import/ascend/AscendGroups.h"
#include "tests/synthetic/Profiles.h"

#include <fmt/format.h>

namespace stepscope::test {
namespace {

/// The rank with this number in the data-parallel group of the ranks 0, 2, 4 and 6.
Files waitingRank(int number)
{
    const std::string group = ascendGroupId("group_name_5");
    const std::string name = fmt::format("hcom_allReduce__{}_0_1", group.substr(group.size() - 3));
    const auto waitOn = [&](int plane, int start) {
        return fmt::format(R"({{"ph":"X","name":"Notify_Wait","pid":3,"tid":{},"ts":{},"dur":180,)"
                           R"("args":{{"src rank":{},"dst rank":3}}}})",
                           plane, start, number);
    };
    const std::string trace = fmt::format(R"json([
{{"ph":"M","name":"process_name","pid":1,"tid":0,"args":{{"name":"Python"}}}},
{{"ph":"M","name":"process_name","pid":2,"tid":0,"args":{{"name":"Ascend Hardware"}}}},
{{"ph":"M","name":"process_name","pid":3,"tid":0,"args":{{"name":"HCCL"}}}},
{{"ph":"M","name":"thread_name","pid":3,"tid":0,"args":{{"name":"Group 0 Communication"}}}},
{{"ph":"M","name":"thread_name","pid":3,"tid":1,"args":{{"name":"Plane 0"}}}},
{{"ph":"M","name":"thread_name","pid":3,"tid":2,"args":{{"name":"Plane 1"}}}},
{{"ph":"X","name":"ProfilerStep#7","cat":"cpu_op","pid":1,"tid":1,"ts":1000,"dur":1000}},
{{"ph":"X","name":"aclnnMm","pid":2,"tid":2,"ts":1100,"dur":300,"args":{{"Task Type":"AI_CORE"}}}},
{{"ph":"X","name":"{}","pid":3,"tid":0,"ts":1400,"dur":300}},
{}, {}])json",
                                          name, waitOn(1, 1400), waitOn(2, 1420));
    const std::string collectives = fmt::format(
        R"j({{"step7": {{"collective": {{"{}@{}": {{"Communication Time Info": {{"Start Timestamp(us)": 1400, )j"
        R"j("Elapse Time(ms)": 0.3, "Transit Time(ms)": 0.1, "Wait Time(ms)": 0.05}}}}}}}}}})j",
        name, group);
    const std::string links =
        fmt::format(R"j({{"step7": {{"collective": {{"allreduce-total@{}": {{"{}-{}": {{"Transport Type": "HCCS", )j"
                    R"j("Transit Size(MB)": 2, "Transit Time(ms)": 0.1}}}}}}}}}})j",
                    group, number, number + 1);
    Files files = inFolder(
        "ASCEND_PROFILER_OUTPUT",
        {{"trace_view.json", trace}, {"communication.json", collectives}, {"communication_matrix.json", links}});
    files[fmt::format("profiler_info_{}.json", 2 * number)] = "{}";
    files["profiler_metadata.json"] =
        R"({"parallel_group_info": {"group_name_5": {"group_name": "dp", "global_ranks": [0, 2, 4, 6]}}})";
    return inFolder(fmt::format("host_{}_20260101000000_ascend_pt", number), files);
}

} // namespace

Files ascendWaitingProfile()
{
    Files files = waitingRank(0);
    files.merge(waitingRank(1));
    return files;
}

Files ascendClusterTables()
{
    return inFolder("cluster_analysis_output",
                    {{"cluster_step_trace_time.csv",
                      "Step,Type,Index,Computing,Communication(Not Overlapped),Overlapped,Free,Bubble\n"
                      "1,rank,0,400,550,0,50,300\n1,rank,1,400,550,0,50,300\n"
                      "1,rank,2,800,150,0,50,20\n1,rank,3,800,150,0,50,20\n"
                      "1,stage,\"(0, 1)\",400,550,0,50,300\n1,stage,\"(2, 3)\",800,150,0,50,20\n"},
                     {"cluster_communication.json", R"json({"(0, 1)": {"step1": {"hcom_allReduce__123_0_1@99123": {
"0": {"Communication Time Info": {"Start Timestamp(us)": 1500, "Elapse Time(ms)": 0.25}},
"1": {"Communication Time Info": {"Start Timestamp(us)": 1650, "Elapse Time(ms)": 0.1}}}}}})json"},
                     {"cluster_communication_matrix.json", R"json({"(0, 1)": {"step1": {"allreduce-total@99123": {
"0-1": {"Transport Type": "HCCS", "Transit Size(MB)": 2, "Transit Time(ms)": 0.1}}}}})json"}});
}

} // namespace stepscope::test
