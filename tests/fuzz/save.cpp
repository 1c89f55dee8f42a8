// Saves and parcels. Whatever is accepted must tick, and be saved and loaded again.
#include <wits/save/compare.hpp>
#include <wits/save/transfer.hpp>
#include "fuzz/harness.hpp"
#include "fuzz/unframed.hpp"
#include "save/cast.hpp"

namespace {

void exercise(cast::Scene& scene) {
  scene.tick(4);
  cast::Scene twin;
  const wits::Result<> again = twin.load(scene.save());
  fuzz::require(static_cast<bool>(again), again.error().message);
  scene.tick();
  twin.tick();
  const auto difference = *wits::compare_saves(scene.save(), twin.save());
  fuzz::require(!difference, difference ? difference->text() : "");
}

}  // namespace

std::vector<std::string> fuzz::seeds() {
  cast::Scene scene;
  cast::stir(scene);
  const std::string whole = scene.save();
  cast::Scene bare;
  bare.enlist({1, 1}, {});
  bare.spawn<cast::Sheep>({3, 1});
  bare.tick(3);
  cast::Scene war;
  war.muster();
  war.tick(12);
  war.ai.tell(wits::EntityId(0), troopers::Hurt{});
  war.ai.interrupt(war.game, wits::EntityId(1), 1);
  war.ai.suspend(war.game, wits::EntityId(2));
  return {unframed(whole),      unframed(bare.save()),
          bare.save(),          unframed(*take_out(scene.ai, scene.ai.find_node("top"))),
          unframed(war.save()), unframed(*take_out(war.ai, wits::EntityId(0)))};
}

void fuzz::try_input(std::string_view input) {
  static const std::string sound = reframed(seeds()[1]);
  const std::string bytes = reframed(input);
  static_cast<void>(wits::compare_saves(bytes, sound));
  static_cast<void>(wits::compare_saves(bytes, bytes));

  cast::Scene scene;
  for (int i = 0; i < 24; ++i) scene.game.add({.position = {static_cast<float>(i), 0}});
  const std::uint64_t before = scene.hash();
  std::vector<std::string> dropped;
  const wits::LoadOptions options{.dropped = input.size() % 2 == 0 ? &dropped : nullptr};
  if (scene.load(bytes, options) || put_in(bytes, scene.ai, scene.game, options))
    exercise(scene);
  else
    require(scene.hash() == before && dropped.empty(), "a refusal changes nothing");
}
