//! The `zelva` program.

// Chosen here, so that other programs that use the library keep their own allocator.
#[global_allocator]
static ALLOCATOR: zelva::CountingAllocator = zelva::CountingAllocator;

fn main() -> std::process::ExitCode {
    zelva::command_line()
}
