#include "core/model/Attributes.h"

#include "core/base/Ids.h"
#include "core/io/TextReader.h"

#include <algorithm>

namespace stepscope {

void addAttribute(std::string& attributes, Attribute attribute, std::string_view value)
{
    if (value.empty())
        return;
    attributes.append(kAttributes[indexOf(attribute)].key).append("=").append(value);
    std::replace(attributes.end() - std::ssize(value), attributes.end(), '\n', ' ');
    attributes += '\n';
}

std::string_view attributeIn(std::string_view attributes, Attribute attribute)
{
    const std::string_view key = kAttributes[indexOf(attribute)].key;
    while (!attributes.empty()) {
        const std::string_view line = takeUntil(attributes, '\n');
        if (line.size() > key.size() && line[key.size()] == '=' && line.starts_with(key))
            return line.substr(key.size() + 1);
    }
    return {};
}

} // namespace stepscope
