// One walk over a value's parts, which writing, reading and rewriting all share.
#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>
#include <wits/core/fields.hpp>
#include <wits/core/id.hpp>
#include <wits/core/name.hpp>
#include <wits/save/detail/format.hpp>

namespace wits {
class AnyAction;
namespace detail {
struct RunState;
struct SystemState;
}  // namespace detail
}  // namespace wits

namespace wits::detail::saving {

class Archive;

/// Shows the parts of the object at an address to an archive.
using Open = void (*)(Archive&, void*);

/// What must follow when a value moves to another origin, clock or system.
/// A `stamp` is a moment that is only ever subtracted from now, so it may wrap to before tick 0.
enum class Role : std::uint8_t { plain, place, moment, stamp, node, order, request };

/// All that an archive knows of a C++ type. Archives are not templates, so each type costs the
/// compiler one small function.
struct Codec {
  Wire wire;
  Open open = nullptr;  ///< Null for a number or a vector.
  const Codec* element = nullptr;
  std::uint8_t size = 0;   ///< Of a whole number.
  std::uint64_t most = 0;  ///< Of a whole number.
  Role role = Role::plain;
};

/// Whether a stored type can be read with a codec, elements and all.
inline bool fits(std::string_view type, const Codec& codec) {
  return converts(Wire{type.front()}, codec.wire) &&
         (codec.element == nullptr || fits(type.substr(1), *codec.element));
}

struct Field {
  const Codec* codec;
  void* at;
  std::string_view name{};  ///< If empty, the next of Record::names.
};

struct Record {
  Open key;  ///< Records with one key have one shape. Null if this one's may be any.
  std::span<const Field> fields{};
  std::string_view names{};
  std::string_view name{};
  std::string_view moment{};    ///< A field of type Tick that is a point in time.
  const Field* base = nullptr;  ///< The field that is a base class, as `base()` is.
  const std::string_view* former_names = nullptr;  ///< One for each field: see `former_name`.

  /// Calls `visit(name, field)` on each.
  void for_each(auto&& visit) const {
    std::string_view left = names;
    for (const Field& field : fields)
      visit(field.name.empty() ? next_field_name(left) : field.name, field);
  }
};

/// A species, action or commander that a record's name can stand for.
struct Alternative {
  std::string_view name;
  Open open = nullptr;
  TypeId id = 0;  ///< Of an action that can be ordered.
  /// Whether an older file meant it by this name. Null if it has only ever had one.
  bool (*was_called)(std::string_view stored) = nullptr;
  std::uint32_t steps = 0;  ///< A hash of a Sequence's.
};

struct SpeciesCalls {
  /// By the hash of its name.
  bool (*has_key)(std::uint64_t key) = nullptr;
  /// Whether the action is a Routine that the creature is known not to have.
  bool (*lacks_routine)(const void* creature, const AnyAction& action) = nullptr;
  /// Joins a FileCreature to its species, if there is a bestiary. Returns its name if it is
  /// missing.
  std::string_view (*rejoin)(void* creature, const std::any& bestiary) = nullptr;
};

/// The types that one AISystem lists. A position that holds no such type has no `open`.
struct Catalogue {
  std::span<const Alternative> species{};
  std::span<const std::span<const Alternative>> actions{};  ///< By species.
  std::span<const Alternative> commanders{};
  std::span<const SpeciesCalls> calls{};  ///< By species.
};

inline const Alternative* find(std::span<const Alternative> among, std::string_view name) {
  for (const Alternative& one : among) {
    if (one.open != nullptr && one.name == name) return &one;
  }
  for (const Alternative& one : among) {
    if (one.open != nullptr && one.was_called != nullptr && one.was_called(name)) return &one;
  }
  return nullptr;
}

/// Each call is told what the object holds, and returns what it is to hold.
class Archive {
 public:
  enum class Mode : std::uint8_t { writing, reading, rewriting };

  Archive(Mode mode, const Catalogue& types) : catalogue(types), mode_(mode) {}
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  virtual ~Archive() = default;

  const Catalogue catalogue;
  /// While reading: the system so far, and the body that the orders being read are for, if known.
  const SystemState* system = nullptr;
  EntityId recipient{};
  /// While reading a parcel: those of the system that it is for. See SystemCore::bestiaries.
  std::span<const std::any> bestiaries{};
  /// While reading a creature: the runs whose action was left out, or holds one that was.
  std::vector<const RunState*> cut_short{};

  bool reads() const { return mode_ == Mode::reading; }
  /// While this is false the object is really const.
  bool changes() const { return mode_ != Mode::writing; }
  bool ok() const { return !failed_; }

  virtual void record(const Record& record) = 0;
  /// The length of a list or an optional, whose elements must follow.
  virtual std::size_t count(std::size_t held) { return held; }
  virtual void element(const Codec& codec, void* at, std::size_t index) = 0;
  virtual std::string_view text(std::string_view held) { return held; }
  /// Whether a record is absent. If it is not, it must follow.
  virtual bool absent(bool held) { return held; }

  // Only for reading.

  struct Bookmark {
    Cursor place{};
    std::size_t losses = 0;  ///< How often something has been `homeless`.
  };

  virtual Bookmark bookmark() const { return {}; }
  /// Goes back to the start of a record that has just been read. The caller must `skip` it again.
  virtual void go_back(const Bookmark& /*start*/) {}
  /// That of the record which comes next. It is empty if there is none.
  virtual const StoredShape& next_shape() { std::abort(); }
  /// Reads one field of the record that comes next, if it has one, and stays in front of the
  /// record.
  virtual void peek(const Field& /*field*/) {}
  /// Passes over the next record, or the next element.
  virtual void skip() {}
  /// Something stored has no home. That is a failure unless the caller allowed it.
  virtual void homeless(std::string_view /*what*/) {}
  virtual void fail(std::string_view /*cause*/) {}

 protected:
  void give_up() { failed_ = true; }

 private:
  bool failed_ = false;
  Mode mode_;
};

template <class T>
T get(const void* at) {
  T value;
  std::memcpy(static_cast<void*>(&value), at, sizeof value);
  return value;
}
template <class T>
void put(void* at, T value) {
  std::memcpy(at, &value, sizeof value);
}

}  // namespace wits::detail::saving
