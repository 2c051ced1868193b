#include "views/PageList.h"

#include "views/common/Page.h"
#include "views/common/QtText.h"

namespace stepscope::views {
namespace {

template <typename Kind>
PageEntry page(const char* key, const Message& title)
{
    return {qs(key), qs(title), [](Selection& selection) -> Page* { return new Kind(selection); }};
}

} // namespace

std::vector<PageEntry> pageList()
{
    return {
    };
}

} // namespace stepscope::views
