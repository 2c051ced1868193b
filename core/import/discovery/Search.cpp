#include "core/import/discovery/Search.h"

#include "core/base/Text.h"
#include "core/io/Compression.h"
#include "core/io/Decimal.h"

namespace stepscope {
namespace {

constexpr std::string_view kDigits = "0123456789";

std::optional<int> matchRest(std::string_view name, std::string_view pattern)
{
    const std::string_view literal = pattern.substr(0, pattern.find_first_of("#*"));
    if (!name.starts_with(literal))
        return {};
    name.remove_prefix(literal.size());
    pattern.remove_prefix(literal.size());
    if (pattern.empty())
        return name.empty() ? std::optional(0) : std::nullopt;
    if (pattern[0] == '#') {
        const std::string_view digits = name.substr(0, name.find_first_not_of(kDigits));
        const auto number = asRank(parseInteger(digits));
        return number && matchRest(name.substr(digits.size()), pattern.substr(1)) ? number : std::nullopt;
    }
    for (std::size_t skipped = 0; skipped <= name.size(); ++skipped) {
        if (const auto number = matchRest(name.substr(skipped), pattern.substr(1)))
            return number;
    }
    return {};
}

/// `gzip -k` and `gunzip -k` leave one file under two names, and reading both would count everything twice.
void dropPackedTwins(Folder& folder, Diagnostics& diagnostics)
{
    std::ranges::sort(folder.files);
    const std::vector<std::string> all = folder.files;
    std::erase_if(folder.files, [&](std::string_view name) {
        const std::string plain(withoutCompressedEnding(name));
        if (plain == name)
            return false;
        // The plain file is preferred, and then the endings in their order.
        std::string twin = plain;
        for (const std::string_view ending : kCompressedEndings) {
            if (!std::ranges::binary_search(all, twin))
                twin = plain + std::string(ending);
        }
        if (twin == name)
            return false;
        diagnostics.info("packed-twin", folder.path / name, msg("It is not read, because %1 lies beside it.", twin));
        return true;
    });
}

} // namespace

bool Folder::hasFile(std::string_view name) const
{
    return std::ranges::find(files, name) != files.end();
}

bool Folder::hasFolder(std::string_view name) const
{
    return std::ranges::find(folders, name) != folders.end();
}

const Folder& Search::list(const std::filesystem::path& path)
{
    const auto [entry, isNew] = m_folders.try_emplace(path.native(), Folder{path});
    Folder& folder = entry->second;
    if (!isNew)
        return folder;
    std::error_code error;
    for (std::filesystem::directory_iterator item(path, error), end; !error && item != end; item.increment(error)) {
        m_job.check();
        addEntry(folder, *item);
    }
    if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory)
        m_diagnostics.warn("unreadable-folder", path, msg("It cannot be read: %1.", error.message()));
    dropPackedTwins(folder, m_diagnostics);
    std::ranges::sort(folder.files, naturalLess);
    std::ranges::sort(folder.folders, naturalLess);
    return folder;
}

void Search::addEntry(Folder& folder, const std::filesystem::directory_entry& entry)
{
    std::string name = entry.path().filename().string();
    if (name.starts_with('.') || name == "__MACOSX")
        return;
    std::error_code error;
    if (entry.is_regular_file(error)) {
        folder.files.push_back(std::move(name));
    } else if (error) {
        m_diagnostics.warn("unreadable-entry", entry.path(), msg("It cannot be read: %1.", error.message()));
    } else if (!entry.is_directory(error)) {
        m_diagnostics.warn("special-file", entry.path(), msg("It is not a regular file, and was skipped."));
    } else if (entry.is_symlink(error) && isWithin(canonical(folder.path, error), canonical(entry.path(), error))) {
        m_diagnostics.warn("link-loop", entry.path(),
                           msg("This link leads to a folder that holds it, and was skipped."));
    } else {
        folder.folders.push_back(std::move(name));
    }
}

void Search::claim(const Capture& capture)
{
    for (const auto* paths : {&capture.source.files, &capture.parts}) {
        for (const std::filesystem::path& path : *paths)
            m_claimed.insert(path.native());
    }
}

void Search::explain(const std::filesystem::path& path, Message cause)
{
    if (m_explanations.empty() || !isWithin(path, m_explanations.back().file))
        m_explanations.push_back({pathText(path), std::move(cause)});
}

bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder)
{
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::optional<int> matchName(std::string_view name, std::string_view pattern)
{
    return matchRest(withoutCompressedEnding(lowered(name)), lowered(pattern));
}

std::optional<int> rankInName(std::string_view name)
{
    const std::string lower = lowered(name);
    for (const std::string_view word : {"rank", "worker", "device"}) {
        for (const std::string_view joint : {"#*", "_#*", "-#*"}) {
            if (const auto number = matchRest(lower, "*" + std::string(word).append(joint)))
                return number;
        }
    }
    return {};
}

std::optional<int> asRank(std::optional<std::int64_t> number)
{
    if (number && *number >= 0 && *number < std::numeric_limits<int>::max())
        return static_cast<int>(*number);
    return {};
}

} // namespace stepscope
