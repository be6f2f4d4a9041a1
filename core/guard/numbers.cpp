#include "core/guard/numbers.hpp"

#include <re2/re2.h>

#include <charconv>

namespace countersign {
namespace {

// Keeps the scan linear on a text that is nothing but number words.
constexpr std::size_t max_number_tokens = 40;

double value_of_digits(std::string_view text) {
    static const RE2 decimal_comma(R"(\d{1,3}(?:\.\d{3})*,\d\d?|\d+,\d\d?|\d{1,3}(?:\.\d{3}){2,})");
    const char point =
        text.find_first_of(",.") != std::string_view::npos && RE2::FullMatch(text, decimal_comma) ? ',' : '.';
    std::string plain;
    for (const char character : text.substr(0, 64)) {
        if (character == point || (character >= '0' && character <= '9')) {
            plain += character == point ? '.' : character;
        }
    }
    double value = 0;
    std::from_chars(plain.data(), plain.data() + plain.size(), value);
    const auto slash = text.find('/');
    return slash == std::string_view::npos ? value
                                           : value_of_digits(text.substr(0, slash)) /
                                                 std::max(1.0, value_of_digits(text.substr(slash + 1, 8)));
}

class number_reader {
public:
    number_reader(const lexicon& words, std::span<const token> tokens, std::size_t start)
        : words_(words),
          tokens_(tokens.first(std::min(tokens.size(), start + max_number_tokens))),
          start_(start),
          at_(start) {}

    std::optional<number> read() {
        while (at_ < tokens_.size() &&
               (tokens_[at_].type == token_type::digits ? take_digits() : take_word())) {
            ++parts_;
        }
        if (parts_ == 0) {
            return std::nullopt;
        }
        // 两千五 is 2500: a last digit straight after a multiplier counts in the next place down.
        if (pending_ && *pending_ < 10 && last_multiplier_ >= 100 &&
            tokens_[multiplier_end_ - 1].type == token_type::han && at_ == multiplier_end_ + 1) {
            *pending_ *= last_multiplier_ / 10;
        }
        const auto ambiguous = words_.words(word_list::ambiguous).longest_at(tokens_, start_);
        const bool in_digits = tokens_[start_].type == token_type::digits;
        return number{at_, sum_of_groups(0) + pending(), in_digits,
                      !in_digits && ((ambiguous && ambiguous.end >= at_) ||
                                     (at_ == start_ + 1 && tokens_[start_].type == token_type::han)),
                      scaled_};
    }

private:
    struct group {
        double value;
        double multiplier;
    };

    double pending() const { return pending_.value_or(adjustment_ != 0 ? 1 : 0) + adjustment_; }

    double sum_of_groups(std::size_t first) const {
        double sum = 0;
        for (const auto& part : std::span(groups_).subspan(first)) {
            sum += part.value;
        }
        return sum;
    }

    phrase_table<numeral>::match numeral_at(std::size_t at, numeral_role role) const {
        const auto found = words_.numerals.longest_at(tokens_, at);
        return found && found->role == role ? found : decltype(found)();
    }

    bool take_digits() {
        const auto value = value_of_digits(tokens_[at_].text);
        if (pending_ || (!groups_.empty() && value >= last_multiplier_) ||
            tokens_[at_].text.find(':') != std::string_view::npos) {
            return false;
        }
        pending_ = value;
        pending_in_digits_ = true;
        ++at_;
        return true;
    }

    bool take_word() {
        const auto found = words_.numerals.longest_at(tokens_, at_);
        // In 五千克 the longer word is the unit, and in 二两 the 两 is one.
        const auto unit =
            parts_ > 0 ? words_.units.longest_at(tokens_, at_) : phrase_table<unit_word>::match();
        if (!found || unit.end > found.end ||
            (unit && found->role == numeral_role::value && !numeral_at(found.end, numeral_role::multiplier) &&
             !words_.units.longest_at(tokens_, found.end))) {
            return false;
        }
        switch (found->role) {
            case numeral_role::value: return take_value(found->value, found.end);
            case numeral_role::multiplier: return take_multiplier(found->value, found.end);
            case numeral_role::point: return parts_ > 0 && take_decimals(found.end);
            case numeral_role::adjustment:
                if (pending_ || adjustment_ != 0) {
                    return false;
                }
                adjustment_ = found->value;
                break;
            case numeral_role::joiner:
                if (const auto half = words_.words(word_list::halves).longest_at(tokens_, at_);
                    half && parts_ > 0) {
                    pending_ = pending_.value_or(0) + (pending_ ? 0.5 : last_multiplier_ / 2);
                    at_ = half.end;
                    return true;
                }
                if (const auto next = numeral_at(found.end, numeral_role::value);
                    pending_ || groups_.empty() || !next || next->value >= last_multiplier_ ||
                    words_.words(word_list::articles).longest_at(tokens_, found.end)) {
                    return false;
                }
        }
        at_ = found.end;
        return true;
    }

    bool take_value(double value, std::size_t end) {
        const bool is_han = tokens_[at_].type == token_type::han;
        const bool is_article = words_.words(word_list::articles).longest_at(tokens_, at_).end >= end;
        if (pending_ ? pending_in_digits_ || is_article : is_article && parts_ > 0) {
            return false;
        }
        if (!pending_) {
            // 零 only holds a place, as in 两千零五.
            pending_ = value == 0 && !groups_.empty() ? std::nullopt : std::optional(value);
        } else if (is_han) {
            *pending_ = *pending_ * 10 + value;  // read digit by digit, as in 二零二七 or 八五折
        } else if (const auto tens = static_cast<long>(*pending_) % 100;
                   tens >= 20 && tens % 10 == 0 && value >= 1 && value < 10) {
            *pending_ += value;
        } else if (*pending_ >= 1 && *pending_ < 100 && value >= 10 && groups_.empty()) {
            *pending_ = *pending_ * 100 + value;  // "four ninety nine"
        } else {
            return false;
        }
        at_ = end;
        return true;
    }

    bool take_multiplier(double multiplier, std::size_t end) {
        auto first = groups_.size();
        while (first > 0 && groups_[first - 1].multiplier <= multiplier) {
            --first;
        }
        const auto count = sum_of_groups(first) + pending();
        groups_.resize(first);
        groups_.push_back({(count == 0 ? 1 : count) * multiplier, multiplier});
        pending_.reset();
        pending_in_digits_ = false;
        adjustment_ = 0;
        scaled_ = scaled_ || multiplier >= 100;
        last_multiplier_ = multiplier;
        at_ = multiplier_end_ = end;
        return true;
    }

    bool take_decimals(std::size_t at) {
        const auto first = at;
        double fraction = 0;
        double place = 0.1;
        for (auto digit = numeral_at(at, numeral_role::value);
             digit && digit->value >= 0 && digit->value < 10 && digit->value != 0.5;
             digit = numeral_at(at, numeral_role::value)) {
            fraction += digit->value * place;
            place /= 10;
            at = digit.end;
        }
        // 三点二十 is a time.
        if (const auto next = numeral_at(at, numeral_role::multiplier);
            at == first || (next && next->value == 10)) {
            return false;
        }
        pending_ = pending_.value_or(0) + fraction;
        pending_in_digits_ = true;
        at_ = at;
        return true;
    }

    const lexicon& words_;
    std::span<const token> tokens_;
    std::size_t start_;
    std::size_t at_;
    std::size_t parts_ = 0;
    std::vector<group> groups_;
    std::optional<double> pending_;
    bool pending_in_digits_ = false;
    double adjustment_ = 0;
    double last_multiplier_ = 0;
    std::size_t multiplier_end_ = 0;
    bool scaled_ = false;
};

}  // namespace

std::optional<number> read_number(const lexicon& words, std::span<const token> tokens, std::size_t at) {
    return number_reader(words, tokens, at).read();
}

}  // namespace countersign
