#include "core/import/ascend/AscendReaders.h"

namespace stepscope {
namespace {

void mergeSteps(const std::vector<Step>& recorded, RankBuilder& builder)
{
    std::vector<Step> steps = builder.takeSteps();
    std::map<std::int64_t, std::size_t> indexOfNumber;
    for (std::size_t index = 0; index < steps.size(); ++index)
        indexOfNumber.try_emplace(steps[index].number, index);
    for (const Step& step : recorded) {
        if (!indexOfNumber.contains(step.number)) {
            steps.push_back(step);
            continue;
        }
        Step& known = steps[indexOfNumber[step.number]];
        for (const auto part : {&Step::iterationIntervalNs, &Step::forwardBackwardNs, &Step::tailNs, &Step::reduceNs}) {
            if (!(known.*part))
                known.*part = step.*part;
        }
    }
    for (const Step& step : steps)
        builder.addStep(step);
}

} // namespace

Result<> readMsprofSteps(const DeviceTracks& devices, const std::filesystem::path& file, RankBuilder& builder,
                         const Job& job)
{
    auto table =
        TableReader::open(file, {"Iteration ID", "Iteration End", "Iteration Time"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field number = table->field("Iteration ID");
    const Field device = table->field("Device ID");
    const Field model = table->field("Model ID");
    const Field end = table->field("Iteration End");
    const Field length = table->field("Iteration Time");
    const Field interval = table->field("Data Aug Bound");
    const Field forwardBackward = table->field("FP to BP Time");
    const Field tail = table->field("Iteration Refresh|Grad Refresh Bound");
    std::vector<Field> reduces;
    for (std::size_t index = 0; index < table->header().size(); ++index) {
        if (parseHeading(table->header()[index]).key.starts_with("reduceduration"))
            reduces.push_back(table->fieldAt(index));
    }

    std::map<std::int64_t, std::vector<Step>> byModel;
    auto read = table->forEachRow([&] {
        const auto id = table->integer(number);
        const auto endNs = table->instant(end);
        const auto lengthNs = table->duration(length);
        if (!id || !endNs || !lengthNs)
            return false;
        if (isOfOtherRank(table->integer(device), devices))
            return true;
        Step step{*id,
                  {*endNs - *lengthNs, *endNs},
                  table->duration(interval),
                  table->duration(forwardBackward),
                  table->duration(tail)};
        for (const Field reduce : reduces) {
            if (const auto reduceNs = table->duration(reduce))
                step.reduceNs = saturatingAdd(step.reduceNs.value_or(0), *reduceNs);
        }
        byModel[table->integer(model).value_or(0)].push_back(step);
        return true;
    });
    if (byModel.empty())
        return read;

    // Each graph may count its iterations from 1. Where numbers repeat, the graph that ran most often keeps them.
    std::vector<std::vector<Step>> graphs;
    graphs.reserve(byModel.size());
    for (auto& [id, steps] : byModel)
        graphs.push_back(std::move(steps));
    std::ranges::stable_sort(graphs, std::greater(), [](const std::vector<Step>& steps) { return steps.size(); });
    std::vector<Step> all;
    for (const std::vector<Step>& steps : graphs)
        all.insert(all.end(), steps.begin(), steps.end());
    mergeSteps(all, builder);
    return read;
}

Result<> readAscendStepTotals(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    auto table = TableReader::open(file, {"Step", "Computing"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field step = table->field("Step");
    const Field compute = table->field("Computing", "us");
    const Field exposed = table->field("Communication(Not Overlapped)", "us");
    const Field overlap = table->field("Overlapped", "us");
    const Field idle = table->field("Free", "us");
    const Field receive = table->field("Bubble", "us");
    return table->forEachRow([&] {
        const StepTotal total{table->integer(step).value_or(0), table->duration(compute), table->duration(exposed),
                              table->duration(overlap),         table->duration(idle),    table->duration(receive)};
        if (total.computeNs)
            builder.stepTotals().push_back(total);
        return total.computeNs.has_value();
    });
}

} // namespace stepscope
