#include "core/base/Message.h"

#include <mutex>

namespace stepscope {
namespace {

std::mutex translatorMutex;
std::function<std::string(const std::string&)> currentTranslator;

std::string translated(const std::string& pattern)
{
    const std::scoped_lock lock(translatorMutex);
    return currentTranslator ? currentTranslator(pattern) : pattern;
}

} // namespace

std::string Message::text() const
{
    const std::string local = translated(pattern);
    std::string result;
    for (std::size_t i = 0; i < local.size(); ++i) {
        const auto number = static_cast<std::size_t>(local[i] == '%' ? local[i + 1] - '1' : -1);
        if (number < values.size()) {
            result += values[number];
            ++i;
        } else {
            result += local[i];
        }
    }
    return result;
}

void setTranslator(std::function<std::string(const std::string&)> translator)
{
    const std::scoped_lock lock(translatorMutex);
    currentTranslator = std::move(translator);
}

std::string pathText(const std::filesystem::path& path)
{
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

} // namespace stepscope
