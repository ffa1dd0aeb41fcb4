// How much memory the host can spare.
#pragma once

// The least of what Linux has free, what a container or a batch job allows, and `ulimit -v`.
double host_memory_available(void);
