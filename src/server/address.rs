//! Which of this machine's addresses a phone on the same Wi-Fi is likely to reach.

use std::cmp::Reverse;
use std::net::{IpAddr, Ipv4Addr};

/// How the names of VPNs start, in lower case. One may hold the default route, and still no phone is on it.
const TUNNELS: [&str; 9] = ["tun", "utun", "tap", "wg", "ppp", "tailscale", "zt", "zerotier", "openvpn"];
/// And those of virtual machines' and containers' networks.
const VIRTUAL: [&str; 11] =
    ["virbr", "vbox", "virtualbox", "vmnet", "vmware", "veth", "docker", "podman", "br-", "bridge", "lx"];

#[derive(Clone, Debug)]
pub struct Adapter {
    pub name: String,
    pub address: Ipv4Addr,
    running: bool,
    point_to_point: bool,
}

/// The likeliest first.
pub fn adapters() -> Vec<Adapter> {
    let adapter = |interface: if_addrs::Interface| {
        let IpAddr::V4(address) = interface.ip() else { return None };
        let (running, point_to_point) = (interface.is_oper_up(), interface.is_p2p());
        Some(Adapter { name: interface.name, address, running, point_to_point })
    };
    ranked(if_addrs::get_if_addrs().unwrap_or_default().into_iter().filter_map(adapter).collect(), &routing_table())
}

fn routing_table() -> String {
    let netstat = || std::process::Command::new("netstat").arg("-rn").output().map(|output| output.stdout);
    String::from_utf8_lossy(&std::fs::read("/proc/net/route").or_else(|_| netstat()).unwrap_or_default()).into_owned()
}

fn has_default_route(adapter: &Adapter, routing_table: &str) -> bool {
    routing_table.lines().any(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        // Linux, macOS and Windows.
        [name, "00000000", _, _, _, _, _, "00000000", ..] | ["default", _, _, name, ..] => name == adapter.name,
        ["0.0.0.0", "0.0.0.0", _, address, ..] => address.parse() == Ok(adapter.address),
        _ => false,
    })
}

fn ranked(mut adapters: Vec<Adapter>, routing_table: &str) -> Vec<Adapter> {
    adapters.retain(|adapter| !adapter.address.is_loopback() && !adapter.address.is_link_local());
    adapters.sort_by_key(|adapter| {
        let named = |starts: &[&str]| starts.iter().any(|start| adapter.name.to_lowercase().starts_with(start));
        let octets = adapter.address.octets();
        Reverse([
            !adapter.point_to_point && !named(&TUNNELS),
            has_default_route(adapter, routing_table),
            !named(&VIRTUAL),
            adapter.running,
            // The first address of a network is its router's, which a laptop is only to its own virtual machines.
            octets[3] != 1,
            octets[..2] == [192, 168],
            adapter.address.is_private(),
        ])
    });
    adapters
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of made-up adapters, in either order.
    fn chosen(adapters: &[(&str, &str)], routing_table: &str) -> Option<String> {
        let made_up = |(name, address): &(&str, &str)| Adapter {
            name: (*name).to_owned(),
            address: address.parse().unwrap(),
            running: true,
            point_to_point: false,
        };
        let first = |adapters| ranked(adapters, routing_table).first().map(|adapter| adapter.name.clone());
        let forwards = first(adapters.iter().map(made_up).collect());
        assert_eq!(first(adapters.iter().rev().map(made_up).collect()), forwards);
        forwards
    }

    #[test]
    fn the_default_route_decides_in_each_systems_routing_table() {
        let adapters = [("en0", "10.0.0.23"), ("en1", "192.168.56.2")];
        let tables = [
            "Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT\n\
             en1 0038A8C0 00000000 0001 0 0 0 00FFFFFF 0 0 0\n\
             en0 00000000 0100000A 0003 0 0 600 00000000 0 0 0",
            "Destination Gateway Flags Netif Expire\ndefault 10.0.0.1 UGScg en0\n192.168.56 link#9 UC en1 !",
            "0.0.0.0 0.0.0.0 10.0.0.1 10.0.0.23 35\r\n192.168.56.0 255.255.255.0 On-link 192.168.56.2 281\r\n",
        ];
        for table in tables {
            assert_eq!(chosen(&adapters, table).unwrap(), "en0", "{table}");
        }
        assert_eq!(chosen(&adapters, "").unwrap(), "en1");
    }

    #[test]
    fn with_no_default_route_a_virtual_machines_adapter_still_comes_last() {
        for other in [("virbr0", "192.168.122.1"), ("Ethernet 2", "192.168.56.1"), ("vEthernet (WSL)", "192.168.9.5")] {
            assert_eq!(chosen(&[("Wi-Fi", "10.0.0.23"), other], "").unwrap(), "Wi-Fi");
        }
    }

    #[test]
    fn a_vpn_is_passed_over_though_it_has_the_default_route() {
        let adapters = [("utun4", "10.8.0.2"), ("en0", "172.20.10.3")];
        assert_eq!(chosen(&adapters, "default link#22 UCSg utun4").unwrap(), "en0");
    }

    #[test]
    fn loopback_and_link_local_addresses_are_never_offered() {
        assert_eq!(chosen(&[("lo", "127.0.0.1"), ("eth0", "169.254.7.7")], ""), None);
    }
}
