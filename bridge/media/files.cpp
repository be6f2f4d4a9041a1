#include "bridge/media/files.hpp"

#include <fcntl.h>
#include <opencore-amrnb/interf_dec.h>
#include <sodium.h>
#include <unistd.h>

#include <array>
#include <boost/endian/buffers.hpp>
#include <fstream>

#include "config/files.hpp"
#include "core/base/crypto.hpp"

namespace countersign {
namespace {

constexpr std::uint32_t amr_rate = 8000;
constexpr std::size_t amr_frame_samples = 160;
// Ten minutes of sound. WeChat's voice notes last one.
constexpr std::size_t max_amr_frames = 30'000;

struct wav_header {
    using u16 = boost::endian::little_uint16_buf_t;
    using u32 = boost::endian::little_uint32_buf_t;
    std::array<char, 4> riff{'R', 'I', 'F', 'F'};
    u32 rest_size;
    std::array<char, 8> format_name{'W', 'A', 'V', 'E', 'f', 'm', 't', ' '};
    u32 format_size{16};
    u16 pcm{1};
    u16 channels{1};
    u32 rate{amr_rate};
    u32 bytes_per_second{amr_rate * 2};
    u16 bytes_per_sample{2};
    u16 bits{16};
    std::array<char, 4> data_name{'d', 'a', 't', 'a'};
    u32 data_size;
};

void sync_path(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool synced = fsync(file) == 0;
    close(file);
    if (!synced) {
        throw std::runtime_error("a media file cannot be written to disk");
    }
}

}  // namespace

std::string sha256_of_file(const std::filesystem::path& path) {
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    std::ifstream file(path, std::ios::binary);
    std::string piece(64 << 10, '\0');
    while (file.read(piece.data(), std::ssize(piece)).gcount() > 0) {
        crypto_hash_sha256_update(&state, as_bytes(piece), file.gcount());
    }
    bytes digest(crypto_hash_sha256_BYTES);
    crypto_hash_sha256_final(&state, digest.data());
    return to_hex(digest);
}

void commit_file(const std::filesystem::path& finished, const std::filesystem::path& target) {
    sync_path(finished);
    std::filesystem::rename(finished, target);
    sync_path(target.parent_path());
}

bool convert_amr_to_wav(const std::filesystem::path& path) {
    constexpr std::array<std::streamsize, 16> payload_sizes{12, 13, 15, 17, 19, 20, 26, 31, 5};
    std::ifstream amr(path, std::ios::binary);
    std::string magic(6, '\0');
    if (!amr.read(magic.data(), std::ssize(magic)) || magic != "#!AMR\n") {
        return false;
    }
    const std::unique_ptr<void, decltype(&Decoder_Interface_exit)> decoder(Decoder_Interface_init(),
                                                                           Decoder_Interface_exit);
    std::string samples;
    std::array<char, 32> frame{};
    for (std::size_t count = 0;
         amr.get(frame[0]) &&
         amr.read(&frame[1], payload_sizes[(static_cast<unsigned char>(frame[0]) >> 3U) & 15U]);
         ++count) {
        if (count == max_amr_frames) {
            return false;
        }
        std::array<std::int16_t, amr_frame_samples> decoded{};
        Decoder_Interface_Decode(decoder.get(), reinterpret_cast<const unsigned char*>(frame.data()),
                                 decoded.data(), 0);
        samples.append(reinterpret_cast<const char*>(decoded.data()), sizeof(decoded));
    }
    wav_header header{};
    header.data_size = static_cast<std::uint32_t>(samples.size());
    header.rest_size = static_cast<std::uint32_t>(samples.size() + sizeof(header) - 8);
    write_file(path, std::string(reinterpret_cast<const char*>(&header), sizeof(header)) + samples);
    return true;
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
    const auto hidden = path.parent_path() / ("." + to_hex(random_bytes(8)));
    write_file(hidden, content);
    commit_file(hidden, path);
}

}  // namespace countersign
