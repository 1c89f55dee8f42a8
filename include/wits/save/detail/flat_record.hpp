// A stored record's fields beside those of its bases, for a type whose derivation has changed.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>
#include <wits/save/detail/archive.hpp>

namespace wits::detail::saving {

/// A list names a base by a call, such as `base()`.
inline bool is_call(std::string_view name) { return name.ends_with(')'); }

/// A type with no list of its own is stored as its base is. With its first field, the base's fields
/// move into a record of their own, and with the loss of its last they move back.
class FlatRecord {
 public:
  struct Entry {
    const StoredField* field;
    Cursor place;
    bool is_own;  ///< Not a base's.
    bool taken = false;
  };

  /// Passes `in` over the fields of a record of this shape, which is to be read as `wanted`.
  FlatRecord(const File& file, Cursor& in, const StoredShape& shape, const Record& wanted,
             unsigned depth) {
    add(file, in, shape, wanted, depth, true);
  }

  const std::vector<Entry>& entries() const { return entries_; }

  /// The field of this name that is deepest among the bases, or null.
  const Entry* take(std::string_view name) {
    Entry* own = nullptr;
    for (Entry& entry : entries_) {
      if (entry.taken || entry.field->name != name) continue;
      if (!entry.is_own) return mark(&entry);
      own = &entry;
    }
    return mark(own);
  }
  /// Null unless the file shows that the field is not a base's.
  const Entry* take_own(std::string_view name) {
    for (Entry& entry : entries_) {
      if (has_base_ && entry.is_own && !entry.taken && entry.field->name == name)
        return mark(&entry);
    }
    return nullptr;
  }

 private:
  static const Entry* mark(Entry* entry) {
    if (entry != nullptr) entry->taken = true;
    return entry;
  }

  /// A call that the type still lists beside its base gives a member.
  static bool is_base(const StoredField& stored, const Record& wanted) {
    bool base = stored.type == File::root_type && is_call(stored.name);
    wanted.for_each([&](std::string_view name, const Field& field) {
      base = base && (name != stored.name || &field == wanted.base);
    });
    return base;
  }

  void add(const File& file, Cursor& in, const StoredShape& shape, const Record& wanted,
           unsigned depth, bool is_own) {
    if (depth > max_depth) in.fail();
    for (std::size_t i = 0; i < shape.fields.size() && !in.broken; ++i) {
      const StoredField& stored = shape.fields[i];
      if (!is_base(stored, wanted)) {
        entries_.push_back({&stored, in, is_own});
        file.skip(in, stored.type, depth);
      } else if (const StoredShape* const inner = file.shape(in)) {
        has_base_ = true;
        add(file, in, *inner, wanted, depth + 1, false);
      } else {
        in.fail();
      }
    }
  }

  std::vector<Entry> entries_;
  bool has_base_ = false;
};

}  // namespace wits::detail::saving
