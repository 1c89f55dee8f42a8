// Builds only if each opt-in target brings what it promises.
#include <DetourNavMesh.h>
#include <fmt/format.h>
#include <imgui.h>
#include <toml++/toml.h>

#ifdef __FAST_MATH__
#error "wits::deterministic did not undo the project's -ffast-math"
#endif

int main() {
  ImGui::DestroyContext(ImGui::CreateContext());
  dtFreeNavMesh(dtAllocNavMesh());
  return fmt::format("{}", toml::parse("legs = 4")["legs"].value_or(0)) == "4" ? 0 : 1;
}
