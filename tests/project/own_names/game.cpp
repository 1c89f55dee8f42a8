// A program written for 1.0 may have its own of any name that has since been added to `wits`. Were
// a header of 1.0 to bring one of these in, its use here would be ambiguous.
#include "release/names.hpp"

struct Abandoned {};
struct Ask {};
struct Delivery {};
struct Events {};
struct Fault {};
struct Finding {};
struct FireAtWill {};
struct Flank {};
struct GoToBest {};
struct Inspection {};
struct KeepRange {};
struct Layers {};
struct LiveInspector {};
struct PeekAndFire {};
struct Reply {};
struct RequestId {};
struct Routine {};
struct Suppress {};
struct TakeCover {};
struct Threat {};
struct Track {};
struct TrackKey {};
struct Tracks {};
struct UseObject {};
struct WatchdogConfig {};
inline constexpr int bt = 1, htn = 1, imgui = 1, places = 1, track = 1;

using Own = std::tuple<Abandoned, Ask, Delivery, Events, Fault, Finding, FireAtWill, Flank,
                       GoToBest, Inspection, KeepRange, Layers, LiveInspector, PeekAndFire, Reply,
                       RequestId, Routine, Suppress, TakeCover, Threat, Track, TrackKey, Tracks,
                       UseObject, WatchdogConfig, Layer, Request, Watchdog>;
static_assert(bt + htn + imgui + places + track == 5);
