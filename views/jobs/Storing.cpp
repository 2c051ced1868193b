#include "views/jobs/Storing.h"

#include <utility>

namespace stepscope::views {
namespace {

StoreFuture& lastStore()
{
    static StoreFuture last = std::async(std::launch::deferred, [] { return Result<>(); });
    return last;
}

} // namespace

StoreFuture storeInOrder(std::function<Result<>()> write)
{
    return lastStore() = std::async(std::launch::async, [earlier = lastStore(), write = std::move(write)]() mutable {
               // Let go of, or each future would keep all before it.
               std::exchange(earlier, {}).wait();
               return write();
           });
}

StoreFuture pendingStores()
{
    return lastStore();
}

} // namespace stepscope::views
