#include "kb/search/excerpt.hpp"

#include <boost/algorithm/string.hpp>

#include "core/text/unicode.hpp"

namespace countersign {
namespace {

constexpr double least_coverage = 0.62;

// "| Size | Width |" over "| 6 | 16.5 mm |" reads "Size: 6; Width: 16.5 mm".
std::vector<std::string> rows_as_text(const std::string& table) {
    std::vector<std::string> header;
    std::vector<std::string> rows;
    for_each_line(table, [&](std::size_t number, std::string_view line) {
        std::vector<std::string> cells;
        boost::split(number == 1 ? header : cells, line, boost::is_any_of("|"));
        std::string row;
        for (std::size_t column = 0; column < std::min(cells.size(), header.size()); ++column) {
            if (const auto cell = trim(cells[column]); !cell.empty()) {
                row.append(row.empty() ? "" : "; ").append(trim(header[column])).append(": ").append(cell);
            }
        }
        if (!row.empty()) {
            rows.push_back(std::move(row));
        }
    });
    return rows;
}

// From each sentence on, as many as fit in a draft without leaving the paragraph.
std::vector<std::pair<std::string_view, std::string>> sentence_runs(std::string_view text) {
    const auto sentences = split_sentences(text);
    std::vector<std::pair<std::string_view, std::string>> runs;
    std::optional<std::string_view> lead_in;
    for (auto first = sentences.begin(); first != sentences.end(); ++first) {
        // "Titanium" means nothing without "We do not work with:".
        lead_in = first->ends_with(':') || first->ends_with("：") ? *first : lead_in;
        std::string_view run;
        for (auto last = first; last != sentences.end(); ++last) {
            const std::string_view longer(lead_in.value_or(*first).begin(), last->end());
            if (reading_length(longer) > max_reading_length ||
                (!lead_in && longer.find('\n') != std::string_view::npos)) {
                break;
            }
            run = longer;
        }
        runs.emplace_back(*first, run);
    }
    return runs;
}

}  // namespace

std::string cut_excerpt(const passage_index& index, const std::vector<term>& question, const chunk& passage) {
    if (index.covered_by(question, passage.title + "\n" + passage.text).share < least_coverage) {
        return {};
    }
    const auto rows = passage.is_table ? rows_as_text(passage.text) : std::vector<std::string>();
    auto candidates = sentence_runs(passage.is_table ? std::string_view() : passage.text);
    for (const auto& row : rows) {
        candidates.emplace_back(row, row);
    }
    std::string best;
    double best_score = 0;
    bool tied = false;
    for (const auto& [lead, text] : candidates) {
        const auto covered = index.covered_by(question, passage.title + "\n" + text);
        // One shared word is a mention, not an answer, unless the passage is headed with it.
        const bool enough = !covered.misses_subject && covered.share >= least_coverage &&
                            (covered.count > 1 || index.covered_by(question, passage.title).count > 0);
        const auto score =
            enough && !text.empty()
                ? covered.share +
                      index.covered_by(question, passage.title + "\n" + std::string(lead)).share / 4
                : 0;
        tied = score == best_score || (tied && score < best_score);
        if (score > best_score) {
            best = text;
            best_score = score;
        }
    }
    // If two rows fit equally, the question has not said which it means.
    return tied && passage.is_table ? "" : best;
}

}  // namespace countersign
