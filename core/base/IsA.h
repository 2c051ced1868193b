#pragma once

namespace stepscope {

/// Whether `T` is made from `Template`, as in `kIsA<T, std::vector>`.
template <typename T, template <typename...> typename Template>
inline constexpr bool kIsA = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

} // namespace stepscope
