// On x86-64 this file is built with -mavx2, and linked with files that are not.
#include <wits/perception/detail/scan.hpp>

namespace scenes {

wits::detail::Scan other_files_scan() { return &wits::detail::scan<wits::detail::NativeLanes>; }

}  // namespace scenes
