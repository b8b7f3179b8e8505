#include "files/formats/row_writer.hpp"

#include <set>

#include "files/formats/csv.hpp"
#include "files/formats/json.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {
namespace {

/// The names in one row of output, which differ in more than their case.
class UniqueNames {
 public:
  /// The name, changed if one of ours or an earlier one is the same.
  std::string add(const std::string& name) {
    std::string unique = name;
    if (taken_.contains(to_lower(unique))) unique.insert(0, "input_");
    while (!taken_.insert(to_lower(unique)).second)
      unique = fmt::format("input_{}_{}", name, ++number_);
    return unique;
  }

 private:
  std::set<std::string> taken_{"error"};
  std::size_t number_ = 1;
};

}  // namespace

OutputFormat format_of_name(std::string_view path) {
  const std::string name = to_lower(path);
  return name.ends_with(".csv")     ? OutputFormat::kCsv
         : name.ends_with(".jsonl") ? OutputFormat::kJsonLines
         : name.ends_with(".npz")   ? OutputFormat::kNpz
                                    : OutputFormat::kText;
}

std::string RowWriter::begin(Row fields, Row extras) {
  if (format_ != OutputFormat::kCsv) return "";
  UniqueNames unique;
  std::string header;
  for (const Cell& field : fields) {
    for (const Cell& column : field.is_list() ? Row(field.items) : Row(&field, 1))
      header += unique.add(column.name) + ',';
  }
  for (const Cell& extra : extras) {
    columns_.try_emplace(extra.name, extra_names_.size());
    extra_names_.push_back(extra.name);
    header += csv_cell(unique.add(extra.name)) + ',';
  }
  return header + "error\n";
}

/// Each is followed by a separator.
void RowWriter::write_fields(Row fields, std::string& out) const {
  for (const Cell& field : fields) {
    if (format_ == OutputFormat::kJsonLines) {
      out.append("\"").append(field.name).append("\":").append(to_json(field));
    } else if (field.is_list()) {
      write_fields(field.items, out);
      continue;
    } else if (format_ == OutputFormat::kText) {
      out += field.text;
    } else if (field.kind != Cell::Kind::kNull) {
      out += field.is_text() ? csv_cell(field.text) : field.spelling();
    }
    out += format_ == OutputFormat::kText ? ' ' : ',';
  }
}

void RowWriter::write_start(Row fields, const std::string& error, std::string& out) const {
  if (format_ == OutputFormat::kText && !error.empty()) {
    out += "# " + error.substr(0, error.find(':') + 1);
    return;
  }
  if (format_ == OutputFormat::kJsonLines) out += '{';
  write_fields(fields, out);
  if (format_ == OutputFormat::kText) out.back() = '\n';
  if (format_ == OutputFormat::kJsonLines) out.pop_back();
}

void RowWriter::write(Row fields, Row extras, const std::string& error, std::string& out) const {
  if (format_ == OutputFormat::kText && !error.empty()) {
    out += "# " + error + '\n';
    return;
  }
  write_start(fields, error, out);
  if (format_ == OutputFormat::kCsv) {
    std::vector<const Cell*> by_column(extra_names_.size());
    for (std::size_t place = 0; place < extras.size(); ++place) {
      if (const auto column = column_of(extras, place)) by_column[*column] = &extras[place];
    }
    for (const Cell* extra : by_column)
      (out += extra != nullptr ? csv_cell(extra->spelling()) : "") += ',';
    (out += csv_cell(error)) += '\n';
  } else if (format_ == OutputFormat::kJsonLines) {
    UniqueNames names;
    for (const Cell& field : extras.empty() ? Row() : fields) names.add(field.name);
    for (const Cell& extra : extras)
      out += ',' + json_string(names.add(extra.name)) + ':' + to_json(extra);
    out += error.empty() ? "}\n" : ",\"error\":" + json_string(error) + "}\n";
  }
}

const Cell* RowWriter::left_out(Row extras) const {
  for (std::size_t place = 0; format_ == OutputFormat::kCsv && place < extras.size(); ++place) {
    if (!column_of(extras, place)) return &extras[place];
  }
  return nullptr;
}

/// By place where that has the right name, since a table may use a name twice.
std::optional<std::size_t> RowWriter::column_of(Row extras, std::size_t place) const {
  if (place < extra_names_.size() && extra_names_[place] == extras[place].name) return place;
  const auto found = columns_.find(extras[place].name);
  return found == columns_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace fourfold::core
