#pragma once

#include <filesystem>
#include <string>

// All of these block.
namespace countersign {

// In hex, reading a piece at a time.
std::string sha256_of_file(const std::filesystem::path& path);

// Puts a finished file in its place, durably.
void commit_file(const std::filesystem::path& finished, const std::filesystem::path& target);

// Readers see the old content or the new, never a part.
void replace_file(const std::filesystem::path& path, std::string_view content);

// Rewrites narrowband AMR, which no browser plays, as WAV. False, and no change, for any other file.
bool convert_amr_to_wav(const std::filesystem::path& path);

}  // namespace countersign
