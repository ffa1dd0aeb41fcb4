#include "instance.h"

Instance instance;
uint64_t input_changes;
double *term_log;

// ---- Declaring the operands ----

static Operand *declare(const char *name, size_t rows, size_t cols, Element element, Role role)
{
    bool is_output = role == OUTPUT || role == UPDATED;
    if (instance.count == MAX_OPERANDS || (is_output && instance.output))
        fail(EXIT_USAGE,
             "spec.c: %s is one too many: a task has one output, and %d operands in all", name,
             MAX_OPERANDS);
    Operand *operand = &instance.operands[instance.count++];
    *operand = (Operand){name, rows, cols, element, .role = role};
    if (is_output)
        instance.output = operand;
    return operand;
}

Operand *input(const char *name, size_t rows, size_t cols, Element element)
{
    return declare(name, rows, cols, element, INPUT);
}

Operand *output(const char *name, size_t rows, size_t cols, Element element)
{
    return declare(name, rows, cols, element, OUTPUT);
}

Operand *updated(const char *name, size_t rows, size_t cols, Element element)
{
    return declare(name, rows, cols, element, UPDATED);
}

Operand *scratch(const char *name, size_t rows, size_t cols, Element element)
{
    return declare(name, rows, cols, element, SCRATCH);
}

void instance_describe(const Task *task, Shape shape)
{
    instance = (Instance){.task = task, .shape = fit_shape(task, shape)};
    task->operands(instance.shape);
    if (!instance.output)
        fail(EXIT_USAGE, "spec.c gives the task %s no output", task->name);

    Cost cost = {0};
    instance.precision = instance.output->element == DOUBLES ? FP64 : FP32;
    FOR_EACH_OPERAND (operand) {
        double entries = (double)operand->rows * (double)operand->cols;
        double bytes = entries * (double)element_size(operand->element);
        cost.bytes += bytes;
        cost.work += operand->role == UPDATED ? 2 * bytes : operand->role == SCRATCH ? 0 : bytes;
        cost.steps = fmax(cost.steps, entries);
        if (operand == instance.output && task->answers)
            cost.bytes += entries * sizeof(Answer);
        if (operand->element == HALVES)
            instance.precision = FP16;
    }
    cost.steps = task->steps ? task->steps() : cost.steps;
    if (task->judge) // it iterates, so nobody knows how often it passes over its operands
        cost.work = NAN;
    cost.flops = cost.steps * task->flops_per_step;
    cost.work = task->unit == FLOPS ? cost.flops : cost.work;
    instance.cost = cost;
}

Cost task_cost(const Task *task, Shape shape)
{
    Instance in_hand = instance;
    instance_describe(task, shape);
    Cost cost = instance.cost;
    if (in_hand.task)
        instance_describe(in_hand.task, in_hand.shape); // the spec's own variables go back too
    instance = in_hand;
    return cost;
}

// ---- Allocating them ----

void instance_allocate(Operand *it, Place place)
{
    size_t size = element_size(it->element);
    if (place == ON_DEVICE && !instance.task->on_host)
        it->device = device_array(it->name, it->rows, it->cols, size, it->role);
    if (place == ON_HOST)
        it->result = it->host = host_array(it->name, it->rows, it->cols, size, it->role);
    if (place == ON_HOST && it->role == UPDATED)
        it->result = host_array(it->name, it->rows, it->cols, size, it->role);
}

static void begin(const Task *task, Shape shape, bool on_host)
{
    instance_describe(task, shape);
    FOR_EACH_OPERAND (operand) {
        if (on_host || task->on_host)
            instance_allocate(operand, ON_HOST);
        instance_allocate(operand, ON_DEVICE);
    }
}

void instance_begin(const Task *task, Shape shape)
{
    begin(task, shape, true);
}

void instance_begin_sampled(const Task *task, Shape shape)
{
    begin(task, shape, task->fill);
    instance_fill(TIMED_PASS, 1);
}

void instance_end(void)
{
    memory_free_arrays();
    instance.task = NULL;
}

// ---- Their values ----

static inline double make_entry(const Operand *operand, size_t i)
{
    uint64_t bits = random_bits(operand->seed, i);
    if (operand->value)
        return operand->value(i, bits, instance.pass);
    if (is_integer(operand->element))
        return (double)(bits >> 56) - (operand->element == INTS ? 128 : 0);
    if (i == 5 && entry_count(operand) > 16)
        return 0; // one zero, since more would hide a missing term
    if (instance.pass == TIMED_PASS)
        return (double)(int64_t)bits * 0x1p-63;
    // Integers up to 2^14 have products that a float cannot hold, and sums that a double can.
    uint64_t largest = operand->element == DOUBLES ? 1 << 14 : instance.largest;
    return (1 + (int)((bits >> 32) * largest >> 32)) * (1 - 2 * (int)(bits & 1));
}

void instance_fill(Pass pass, uint64_t seed)
{
    // fp32 holds every integer up to 2^24, and fp16 every one up to 2048. Past 2^24 terms the
    // inputs are ±1, whose random signs keep the sums far smaller than that.
    double terms = instance.cost.steps / (double)entry_count(instance.output);
    instance.largest = (uint64_t)fmax(1, fmin(2048, sqrt(0x1p24 / terms)));
    instance.pass = pass;
    instance_read_as_halves(false);
    input_changes++;

    FOR_EACH_OPERAND (operand) {
        operand->seed = random_bits(random_bits(seed, pass), (size_t)(operand - instance.operands));
        if (!operand->host || !holds_input(operand))
            continue;
        const Operand local = *operand; // which the stores cannot change
#pragma omp parallel for if (entry_count(&local) > WORTH_THREADS)
        for (size_t i = 0; i < entry_count(&local); i++)
            store_element(local.host, local.element, i, make_entry(&local, i));
    }
    if (instance.task->fill)
        instance.task->fill(pass);
}

double input_entry(const Operand *operand, size_t i)
{
    union {
        double d;
        float f;
        unsigned u;
        uint16_t h;
    } room = {0}; // for one element, so that it is rounded as an array's would be
    if (!operand->host)
        store_element(&room, operand->element, 0, make_entry(operand, i));
    double value = operand->host ? load_element(operand->host, operand->element, i)
                                 : load_element(&room, operand->element, 0);
    return instance.as_halves ? half_value(half_bits(value)) : value;
}

double got(const Operand *operand, size_t i)
{
    return load_element(operand->result, operand->element, i);
}

void instance_set(const Operand *operand, size_t i, double value)
{
    store_element(operand->host, operand->element, i, value);
    input_changes += operand->role != OUTPUT;
}

void instance_read_as_halves(bool on)
{
    input_changes += on != instance.as_halves;
    instance.as_halves = on;
    FOR_EACH_OPERAND (operand)
        operand->floats = operand->element == FLOATS && !on ? operand->host : NULL;
}

// ---- Copying and calling ----

void instance_upload(const Operand *operand)
{
    if (operand->result != operand->host) // a function on the host updates this copy
        memcpy(operand->result, operand->host, byte_count(operand));
    if (operand->host && operand->device)
        CUDA_CHECK(cudaMemcpy(operand->device, operand->host, byte_count(operand),
                              cudaMemcpyHostToDevice));
}

void instance_copy_in(void)
{
    FOR_EACH_OPERAND (operand)
        if (holds_input(operand))
            instance_upload(operand);
}

void instance_call(AnyFunction *function, Place place)
{
    FOR_EACH_OPERAND (operand)
        operand->data = place == ON_DEVICE && operand->device ? operand->device : operand->result;
    instance.task->call(function);
}

void instance_copy_out(void)
{
    const Operand *out = instance.output;
    if (out->device)
        CUDA_CHECK(cudaMemcpy(out->result, out->device, byte_count(out), cudaMemcpyDeviceToHost));
}
