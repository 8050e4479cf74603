// Routes: the steps of the nodes from a start to one node, and their text.
#include "reach/search.h"

bool bw_same_command(bw_command a, bw_command b)
{
    return a.forward == b.forward && a.right == b.right && a.up == b.up && a.pitch == b.pitch && a.yaw == b.yaw;
}

bw_route bw_route_to(const bw_search_nodes *tree, uint32_t node)
{
    const bw_search_node *nodes = tree->items;
    bw_route route = {0};
    bw_index_list chain = {0};
    for (; node != BW_NONE; node = nodes[node].parent) {
        BW_PUSH(chain, node);
        route.start = nodes[node].origin;
    }
    bw_step_list steps = {0};
    while (chain.count) {
        const bw_search_node *each = &nodes[chain.items[--chain.count]];
        for (uint32_t i = 0; i < each->step_count; i++) {
            if (steps.count && bw_same_command(steps.items[steps.count - 1].command, each->steps[i].command))
                steps.items[steps.count - 1].ticks += each->steps[i].ticks;
            else
                BW_PUSH(steps, each->steps[i]);
            route.ticks += each->steps[i].ticks;
        }
    }
    free(chain.items);
    route.steps = steps.items;
    route.step_count = steps.count;
    return route;
}

bw_route bw_reach_route(const bw_reach *reach, uint32_t node)
{
    return bw_route_to(&reach->routes->nodes, node);
}

void bw_route_free(bw_route *route)
{
    free(route->steps);
    *route = (bw_route){0};
}

char *bw_route_script(const bw_route *route)
{
    bw_buffer text = {0};
    bw_buffer_print(&text, "start %.9g %.9g %.9g\n", (double)route->start.x, (double)route->start.y,
                    (double)route->start.z);
    for (uint32_t i = 0; i < route->step_count; i++) {
        bw_command command = route->steps[i].command;
        bw_buffer_print(&text, "%u %d %d %d %.9g %.9g\n", route->steps[i].ticks, command.forward, command.right,
                        command.up, (double)command.pitch, (double)command.yaw);
    }
    return text.items;
}
