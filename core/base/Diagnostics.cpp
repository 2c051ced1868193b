#include "core/base/Diagnostics.h"

namespace stepscope {

std::string_view severityKey(Severity severity)
{
    return severity == Severity::Info ? "info" : severity == Severity::Warning ? "warning" : "error";
}

void Diagnostics::add(Diagnostic diagnostic)
{
    const auto [entry, isNew] = m_places.try_emplace({diagnostic.code, diagnostic.file}, m_all.size());
    if (isNew)
        m_all.push_back(std::move(diagnostic));
    else
        m_all[entry->second].count += diagnostic.count;
}

void Diagnostics::add(const std::vector<Diagnostic>& diagnostics)
{
    for (const Diagnostic& diagnostic : diagnostics)
        add(diagnostic);
}

void Diagnostics::info(std::string_view code, const std::filesystem::path& file, Message message, std::int64_t count)
{
    add({Severity::Info, std::string(code), pathText(file), std::move(message), count});
}

void Diagnostics::warn(std::string_view code, const std::filesystem::path& file, Message message, std::int64_t count)
{
    add({Severity::Warning, std::string(code), pathText(file), std::move(message), count});
}

void Diagnostics::skipped(const Error& error)
{
    add({Severity::Error, "unusable-file", error.file, error.cause, 1});
}

} // namespace stepscope
