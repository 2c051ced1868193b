#include "core/io/JsonObject.h"

#include "core/base/Text.h"

namespace stepscope {

JsonObject& JsonObject::text(std::string_view key, std::string_view value)
{
    return value.empty() ? *this : raw(key, jsonString(value));
}

JsonObject& JsonObject::number(std::string_view key, std::optional<std::int64_t> value)
{
    return value ? raw(key, std::to_string(*value)) : *this;
}

JsonObject& JsonObject::flag(std::string_view key, bool value)
{
    return value ? raw(key, "true") : *this;
}

JsonObject& JsonObject::raw(std::string_view key, std::string_view json)
{
    m_members += m_members.empty() ? "" : ",";
    appendJsonString(m_members, key);
    m_members.append(":").append(json);
    return *this;
}

} // namespace stepscope
