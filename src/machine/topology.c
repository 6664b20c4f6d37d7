#include "machine/topology.h"

#include "base/bits.h"
#include "base/error.h"

#include <hwloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#if HWLOC_API_VERSION >= 0x20500 // without the second flag, discovery hops from CPU to CPU
#define DISCOVERY (HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED | HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING)
#else
#define DISCOVERY HWLOC_TOPOLOGY_FLAG_WHOLE_SYSTEM
#endif

#if HWLOC_API_VERSION >= 0x20400
static const double ALIKE_SPEEDS = 0.1;

typedef struct {
  const char *type;
  double speed; // 0 if unknown
} Kind;

static Kind kind_at(hwloc_topology_t machine, int place) {
  unsigned count = 0;
  struct hwloc_info_s *facts = NULL;
  hwloc_cpukinds_get_info(machine, (unsigned)place, NULL, NULL, &count, &facts, 0);
  Kind kind = {"", 0};
  for (unsigned i = 0; i < count; i++) {
    if (strcmp(facts[i].name, "CoreType") == 0)
      kind.type = facts[i].value;
    if (strcmp(facts[i].name, "LinuxCapacity") == 0 ||
        (strcmp(facts[i].name, "FrequencyMaxMHz") == 0 && kind.speed == 0))
      kind.speed = (double)strtol(facts[i].value, NULL, 10);
  }
  return kind;
}

// hwloc ranks its kinds from the slowest, and may make many of cores that differ by a few percent.
// This counts the real steps in speed above one of them.
static int steps_above(hwloc_topology_t machine, int place) {
  int steps = 0;
  for (; place + 1 < hwloc_cpukinds_get_nr(machine, 0); place++) {
    const Kind ours = kind_at(machine, place), next = kind_at(machine, place + 1);
    steps += strcmp(ours.type, next.type) != 0 ||
             !(fabs(next.speed - ours.speed) < ALIKE_SPEEDS * next.speed);
  }
  return steps;
}

static int core_kinds(hwloc_topology_t machine) {
  return 1 + steps_above(machine, 0);
}

// The rank is -1 where hwloc cannot tell which kind is the faster.
static int slowness(hwloc_topology_t machine, hwloc_obj_t thread) {
  int place = hwloc_cpukinds_get_by_cpuset(machine, thread->cpuset, 0), rank = -1;
  if (place >= 0)
    hwloc_cpukinds_get_info(machine, (unsigned)place, NULL, &rank, NULL, NULL, 0);
  return rank < 0 ? 0 : steps_above(machine, place);
}
#else // to an older hwloc all cores are alike
#define core_kinds(machine) 1
#define slowness(machine, thread) 0
#endif

static uint64_t cache_bytes(hwloc_topology_t machine, hwloc_obj_type_t type) {
  hwloc_obj_t cache = hwloc_get_obj_by_type(machine, type, 0);
  return cache ? cache->attr->cache.size : 0;
}

static void read_facts(hwloc_topology_t machine, nq_machine *facts) {
  int cores = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_CORE);
  facts->hardware_threads = hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PU);
  facts->cores = cores > 0 ? cores : facts->hardware_threads;
  facts->sockets = GREATER(1, hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_PACKAGE));
  facts->numa_nodes = GREATER(1, hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_NUMANODE));
  facts->l3_caches = GREATER(0, hwloc_get_nbobjs_by_type(machine, HWLOC_OBJ_L3CACHE));
  facts->core_kinds = core_kinds(machine);
  facts->l1d_bytes = cache_bytes(machine, HWLOC_OBJ_L1CACHE);
  facts->l2_bytes = cache_bytes(machine, HWLOC_OBJ_L2CACHE);
  facts->l3_bytes = cache_bytes(machine, HWLOC_OBJ_L3CACHE);
  hwloc_obj_t package = hwloc_get_obj_by_type(machine, HWLOC_OBJ_PACKAGE, 0);
  const char *model =
      hwloc_obj_get_info_by_name(package ? package : hwloc_get_root_obj(machine), "CPUModel");
  snprintf(facts->cpu_model, sizeof facts->cpu_model, "%s", model ? model : "unknown");
}

// The core's path through the tree, read as a number whose last digit is the socket. Counting
// through those numbers changes the socket most often, then the NUMA node, then the cache.
static uint64_t spread_order(hwloc_obj_t core) {
  uint64_t order = 0;
  for (hwloc_obj_t part = core; part->parent; part = part->parent)
    order = order * part->parent->arity + part->sibling_rank;
  return order;
}

static int compare_seats(const void *first, const void *second) {
  const Seat *a = first, *b = second;
  if (a->smt_rank != b->smt_rank)
    return a->smt_rank - b->smt_rank;
  if (a->slowness != b->slowness)
    return a->slowness - b->slowness;
  if (a->order != b->order)
    return a->order < b->order ? -1 : 1;
  return a->cpu - b->cpu;
}

static Cache cache_above(hwloc_topology_t machine, hwloc_obj_type_t type, hwloc_obj_t thread) {
  hwloc_obj_t cache = hwloc_get_ancestor_obj_by_type(machine, type, thread);
  if (!cache)
    return (Cache){.number = -1};
  return (Cache){(int)cache->logical_index, cache->attr->cache.size,
                 hwloc_bitmap_weight(cache->cpuset)};
}

static void find_seats(hwloc_topology_t machine, const CpuSet *allowed, nq_bind bind,
                       Topology *topology) {
  nq_machine *facts = &topology->facts;
  hwloc_obj_t thread = NULL, previous_core = NULL;
  int smt_rank = 0;
  while ((thread = hwloc_get_next_obj_by_type(machine, HWLOC_OBJ_PU, thread))) {
    if (topology->real && !cpu_set_has(allowed, (int)thread->os_index))
      continue;
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(machine, HWLOC_OBJ_CORE, thread);
    hwloc_obj_t package = hwloc_get_ancestor_obj_by_type(machine, HWLOC_OBJ_PACKAGE, thread);
    if (!core)
      core = thread;
    smt_rank = core == previous_core ? smt_rank + 1 : 0;
    previous_core = core;
    facts->usable_cores += smt_rank == 0;
    topology->seats[facts->usable_threads++] = (Seat){
        .cpu = (int)thread->os_index,
        .socket = package ? (int)package->logical_index : 0,
        .core = (int)core->logical_index,
        .smt_rank = smt_rank,
        .slowness = slowness(machine, thread),
        .order = bind == NQ_BIND_COMPACT ? thread->logical_index : spread_order(core),
        .l2 = cache_above(machine, HWLOC_OBJ_L2CACHE, thread),
        .l3 = cache_above(machine, HWLOC_OBJ_L3CACHE, thread),
    };
    for (int sibling = 0; sibling <= smt_rank; sibling++)
      topology->seats[facts->usable_threads - 1 - sibling].core_threads = smt_rank + 1;
  }
  qsort(topology->seats, (size_t)facts->usable_threads, sizeof(Seat), compare_seats);
}

nq_status topology_load(const CpuSet *allowed, nq_bind bind, Topology *topology, nq_error *error) {
  *topology = (Topology){0};
  hwloc_topology_t machine;
  if (hwloc_topology_init(&machine) != 0)
    return out_of_memory(error);
  hwloc_topology_set_flags(machine, DISCOVERY);
  nq_status status = NQ_OK;
  if (hwloc_topology_load(machine) != 0) {
    status = fail(error, NQ_IO_ERROR, "hwloc cannot read the machine's topology");
  } else {
    topology->real = hwloc_topology_is_thissystem(machine);
    read_facts(machine, &topology->facts);
    topology->seats = calloc((size_t)topology->facts.hardware_threads, sizeof(Seat));
    if (topology->seats)
      find_seats(machine, allowed, bind, topology);
    else
      status = out_of_memory(error);
  }
  hwloc_topology_destroy(machine);
  return status;
}

void topology_release(Topology *topology) {
  free(topology->seats);
  topology->seats = NULL;
}
