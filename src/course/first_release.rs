//! Knowing the lessons that the first release wrote into a course folder.

use super::{CHECKS, Lesson, START, built_in};

/// The [fingerprint](Lesson::fingerprint) of each.
const FINGERPRINTS: [u32; 47] = [
    0x1bdf0370, 0xa728229b, 0x81f33a0d, 0xccd7e69b, 0x5e366592, 0xccdc188e, 0xc2d1c371, 0x773eb4fe,
    0xa5db9f3e, 0xf91e25ce, 0x99822809, 0x80797f3a, 0x04cf6265, 0x8c8f0632, 0xf54c6a57, 0x20722601,
    0xf4bbdd98, 0xd31a0773, 0x6b8572a3, 0xee137e06, 0x18801815, 0xd3878af6, 0x850596dd, 0x0dc57d8d,
    0xdc923f5b, 0x8e2993df, 0x3db50771, 0xd02a1609, 0x10923d58, 0x0228c6b2, 0x50d9e046, 0xed285804,
    0x99772503, 0x58a06425, 0xaebcf954, 0xef5d2a14, 0x63d6855d, 0x9d536f24, 0xd9ad3ad1, 0x4b306a1d,
    0xfe3922c8, 0xb4f918f8, 0xaa2aadc0, 0xf5c5d4f2, 0xccee91f6, 0xc4ba41db, 0x3af6eade,
];

impl Lesson {
    /// Today's form of a lesson from the first release, unless a teacher has changed that one.
    pub fn successor(&self) -> Option<Self> {
        let is_released = FINGERPRINTS.contains(&self.fingerprint());
        let today = is_released.then(built_in)?.into_iter().find(|it| it.name == self.name)?;
        let has_same_data = today.data().all(|file| self.files.contains(file));
        has_same_data.then_some(today)
    }

    /// The FNV-1a hash of its name, its start and its checks.
    fn fingerprint(&self) -> u32 {
        let text = self.name.clone()
            + &String::from_iter([START, CHECKS].iter().filter_map(|it| self.text_of(it)));
        text.bytes().fold(0x811c_9dc5, |hash, it| (hash ^ u32::from(it)).wrapping_mul(0x0100_0193))
    }
}
