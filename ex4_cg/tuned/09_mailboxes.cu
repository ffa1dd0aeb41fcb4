// mailboxes: what is left of on-chip's time is mostly its grid sync. That takes four trips to L2 in
// a row: to flush the stores, to count the block in, to see that all have come, and to read. Here
// every number is stamped with its iteration, and the reader polls until the stamp is right.
// Needs NVIDIA and sm_70.

#include "../rungs.h"
#include "on_chip.cuh"

// A number in two words, each with half of its bits and the stamp. A word of 8 bytes arrives whole,
// so no fence is needed. (NCCL's low-latency protocol works this way.)
struct alignas(16) Message {
    unsigned long long low, high;
};

// These two go to L2, which all multiprocessors share, past their own L1.
static __device__ void store_relaxed(Message *box, Message message)
{
    asm volatile("st.relaxed.gpu.global.v2.u64 [%0], {%1, %2};" ::"l"(box), "l"(message.low),
                 "l"(message.high));
}

static __device__ Message load_relaxed(const Message *box)
{
    Message message;
    asm volatile("ld.relaxed.gpu.global.v2.u64 {%0, %1}, [%2];"
                 : "=l"(message.low), "=l"(message.high)
                 : "l"(box));
    return message;
}

// Two boxes a slot are enough. A block sends for iteration k + 2 only when it has everyone's sums
// of k + 1, and they sent those after reading all their messages of k.
struct Mailboxes {
    Message *boxes;
    unsigned slots;

    __device__ void send(unsigned slot, unsigned k, double number) const
    {
        unsigned long long stamp = (k + 1ULL) << 32;
        store_relaxed(&boxes[k % 2 * slots + slot], {stamp | (unsigned)__double2loint(number),
                                                     stamp | (unsigned)__double2hiint(number)});
    }

    __device__ void wait() const
    {
        __syncthreads(); // until this block has sent its sums, polling would only slow it down
    }

    __device__ double receive(unsigned slot, unsigned k) const
    {
        Message message;
        do
            message = load_relaxed(&boxes[k % 2 * slots + slot]);
        while (message.low >> 32 != k + 1 || message.high >> 32 != k + 1);
        return __hiloint2double((int)message.high, (int)message.low);
    }
};

static OnChip<Mailboxes> solver;
static Mailboxes mail;

void cg_mailboxes_setup(Cg cg)
{
    mail.slots = solver.setup(cg);
    mail.boxes = (Message *)workspace(2 * sizeof(Message) * mail.slots);
}

void cg_mailboxes(Cg cg)
{
    CUDA_CHECK(cudaMemsetAsync(mail.boxes, 0, 2 * sizeof(Message) * mail.slots)); // old stamps
    solver.launch(cg, mail);
}
