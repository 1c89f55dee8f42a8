# Shows a header to Doxygen, so that the headers need none of its commands. Lines keep their numbers.
{ line[NR] = $0 }

END {
  introduce_class()
  hide_internals()
  merge_specialisation()
  describe_file()
  group_members()
  for (at = 1; at <= NR; at++) if (at in line) print with_public_names(line[at])
}

# The first line of the comment or the template head that belongs to the declaration at `at`.
function head_of(at) {
  while (line[at - 1] ~ /^(\/\/\/|template )/) at--
  return at
}

# A file that opens with "// Chase: runs down the target." gives that sentence to the class Chase.
function introduce_class(    colon, name, sentence, at) {
  if (line[1] !~ /^\/\/ [A-Z][A-Za-z]+: .*\.$/) return
  colon = index(line[1], ":")
  name = substr(line[1], 4, colon - 4)
  sentence = toupper(substr(line[1], colon + 2, 1)) substr(line[1], colon + 3)
  for (at = NR; at > 0; at--) {
    if (line[at] ~ "^(class|struct) " name "[ <].*[{>]$") {
      sub(/^\/\/\//, "/// " sentence, line[head_of(at)])
      return
    }
  }
}

# Blanks each `namespace detail`, and whatever is defined for it or for fmt from outside.
function hide_internals(    at, last, ending) {
  for (at = 1; at <= NR; at++) {
    if (line[at] ~ /^namespace (wits::)?detail.* \{$/)
      ending = line[at + 2] == "}" ? "^\\}$" : "^\\}  // namespace (wits::)?detail"
    else if (line[at] ~ /^(struct|inline constexpr bool) (detail|fmt)::/)
      ending = "^[^ ].*;$"
    else
      continue
    for (last = at; last < NR && line[last] !~ ending; last++) {}
    for (at = head_of(at); at < last; at++) line[at] = ""
    line[last] = ""
  }
}

# AIPlayer and FileCreature each have a primary template that is only there to give an error.
function merge_specialisation(    at, primary, head) {
  for (at = 1; at <= NR; at++) {
    if (line[at] ~ /^class [A-Za-z]+ \{$/ && line[at + 1] ~ /^  static_assert/) {
      head = line[at - 1]
      for (primary = head_of(at); line[primary] != ""; primary++) line[primary] = ""
    } else if (head != "" && line[at] ~ /^class [A-Za-z]+<Creature, /) {
      line[at - 1] = head
      sub(/<.*>/, "", line[at])
    }
  }
}

# The opening comment is about the file. It takes the line of `#pragma once` as well.
function describe_file(    at) {
  for (at = 1; sub(/^\/\/ /, "/// ", line[at]); at++) {}
  if (at == 1) return
  line[1] = "/// \\file\n" line[1]
  delete line[at]
}

# A comment with no full stop, between blank lines, heads a group of members.
function group_members(    at, is_heading, is_open) {
  for (at = 3; at < NR; at++) {
    if (!(at in line)) continue
    is_heading = line[at] ~ /^(  )?\/\/ [A-Z].*[^.]$/ && line[at - 1] == "" && line[at + 1] == ""
    if (is_open && (is_heading || line[at] ~ /^( private:|\};)/ || at == NR - 1)) {
      line[at - 1] = line[at - 1] " /**@}*/"
      is_open = 0
    }
    if (is_heading) {
      sub(/\/\/ .*/, "/** \\name& */", line[at])
      sub(/name\/\//, "name", line[at])
      line[++at] = "/**@{*/"
      is_open = 1
    }
  }
}

# A few public types are defined in `detail`, only to keep their names out of wits.hpp.
function with_public_names(text) {
  sub(/^using detail::Layer;/, "template <class... A> struct Layer {};", text)
  if (text ~ /^ *using /) return text
  if (text ~ /^ *class /) sub(/ : (public )?detail::[^{]*/, " ", text)
  gsub(/detail::ObjectSlot/, "places::Slot", text)
  gsub(/detail::SlotState/, "places::SlotState", text)
  gsub(/detail::RequestId/, "RequestId", text)
  gsub(/detail::Reply/, "Reply", text)
  gsub(/detail::Delivery/, "Delivery", text)
  return text
}
