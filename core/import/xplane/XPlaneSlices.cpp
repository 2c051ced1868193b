#include "core/import/xplane/XPlaneSlices.h"

#include "core/base/Text.h"
#include "core/import/support/ImportSupport.h"
#include "core/io/Decimal.h"

namespace stepscope::xplane {
namespace {

/// `fusion` for `fusion.12`.
std::string_view withoutInstance(std::string_view instruction)
{
    const std::size_t dot = instruction.rfind('.');
    const bool isNumbered = dot != std::string_view::npos && parseInteger(instruction.substr(dot + 1));
    return isNumbered ? instruction.substr(0, dot) : instruction;
}

/// Older versions of JAX append parameters, as in `jit(f)/transpose[permutation=(1, 0)]`.
ScopedOperator pathOperator(std::string_view path)
{
    path = path.substr(0, path.find('['));
    const std::string_view scope = scopeOfName(path);
    return {.type = path.substr(path.rfind('/') + 1), .scope = scope};
}

} // namespace

std::optional<ScopedOperator> tensorFlowOperator(std::string_view name)
{
    const std::size_t colon = name.find(':');
    if (colon == std::string_view::npos || colon != name.rfind(':') || colon + 1 == name.size() || contains(name, " "))
        return {};
    return ScopedOperator{.type = name.substr(colon + 1), .scope = scopeOfName(name.substr(0, colon))};
}

ScopedOperator operatorOf(const Stats& stats)
{
    // An instruction that only rearranges an argument has that argument's name in place of a path.
    if (const std::string_view path = stats.text("name"); contains(path, "/"))
        return pathOperator(path);
    const std::string_view operation = stats.text("tf_op");
    if (const auto named = tensorFlowOperator(operation); named && !stats.find("hlo_op"))
        return *named;
    if (contains(operation, "/") && operation.ends_with(':'))
        return pathOperator(operation.substr(0, operation.size() - 1));
    return {.type = withoutInstance(stats.text("hlo_op")), .scope = stats.text("hlo_module")};
}

void SliceWriter::forEachEvent(const Plane& plane, const Line& line, const std::function<void(const Event&)>& visit)
{
    if (!plane.forEachEvent(line, m_job, visit)) {
        m_builder.diagnostics().warn(
            "damaged-line", m_builder.currentFile(),
            msg("The line “%1” is damaged, and only its events before that place are read.", excerpt(line.name)));
    }
}

Slice SliceWriter::sliceOf(const Event& event, const Label& label)
{
    return {.startNs = event.range.startNs,
            .durationNs = event.range.durationNs(),
            .args = store(event.stats),
            .label = m_builder.label(label),
            .link = static_cast<std::uint32_t>(event.stats.integer("correlation_id").value_or(0))};
}

ArgsRef SliceWriter::store(const Stats& stats)
{
    constexpr std::size_t kLongestArgument = 1024;
    constexpr std::size_t kMostKeySets = 2000;
    m_keys.clear();
    m_values.clear();
    const auto add = [&](std::string_view key, std::string_view value) {
        key = key.substr(0, kLongestArgument);
        if (std::ranges::find(m_keys, key) == m_keys.end()) {
            m_keys.emplace_back(key);
            m_values.emplace_back(value.substr(0, kLongestArgument));
        }
    };
    for (const Stat& stat : stats.all)
        add(stat.name, stat.spelled());
    // As in `regs:32 grid:16,1,1 block:512,1,1`.
    for (std::string_view rest = stats.text("kernel_details"); !rest.empty();) {
        std::string_view value = takeWord(rest);
        if (const std::string_view key = takeUntil(value, ':'); key == "grid" || key == "block")
            add(key, value);
    }
    if (m_keys.empty())
        return ArgsRef::None;

    auto source = m_sources.find(m_keys);
    if (source == m_sources.end() && m_sources.size() == kMostKeySets) {
        m_builder.diagnostics().info(
            "many-arguments", m_builder.currentFile(),
            msg("Its events have more than %1 sets of arguments, and the further sets are not kept.", kMostKeySets));
        return ArgsRef::None;
    }
    if (source == m_sources.end())
        source = m_sources.emplace(m_keys, m_builder.args().addKeys(m_keys)).first;
    const std::vector<std::string_view> cells(m_values.begin(), m_values.end());
    return m_builder.args().addCells(source->second, cells);
}

} // namespace stepscope::xplane
