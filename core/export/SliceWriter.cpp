#include "core/export/SliceWriter.h"

#include "core/export/ExportFields.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// Most profiles repeat a few thousand texts. In the others, remembering them all would gain nothing.
template <typename Id, typename Make>
const std::string& rememberedText(tsl::robin_map<Id, std::string>& texts, Id id, const Make& make)
{
    constexpr std::size_t kMostTexts = 1 << 15;
    if (texts.size() == kMostTexts)
        texts.clear();
    const auto [entry, isNew] = texts.try_emplace(id);
    if (isNew)
        entry.value() = make();
    return entry->second;
}

} // namespace

Result<> SliceWriter::finishEvent(std::string& out, const Slice& slice)
{
    out += rememberedText(m_labels, slice.label, [&] { return ',' + labelFields(m_rank, m_rank.label(slice)); });
    if (slice.detail != DetailId::None) {
        out += rememberedText(m_details, slice.detail,
                              [&] { return ",\"x-detail\":" + detailJson(m_rank, m_rank.detail(slice)); });
    }
    if (slice.link != 0)
        out.append(",\"x-link\":").append(fmt::format_int(slice.link).c_str());
    return m_reader.appendJson(out += ",\"args\":", slice.args).map([&] { out += '}'; });
}

} // namespace stepscope
